(* Each type shows how the expression was grouped. *)
let pair_in_branch c = if c then 1, 2 else 3, 4
let cons_before_append l = 1 :: l @ 2 :: []
let sign_and_application f = - f 1.5 * 2
let assigned_tuple r = r := 1, "a"
let open_to_the_right x = 1 + match x with Some n -> n | None -> 0 * 2
let trailing_semicolon = [ fun () -> print_newline (); ]
let alias_takes_the_tuple (a, _ as pair) = a + 1, pair
let labelled = (~x:1, ~y:"a", 2.)
let ( .%{} ) text index = String.get text index
let indexed = "abc".%{1}
let \#done = {id|a|}b|id}
