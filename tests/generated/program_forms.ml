(* The forms of expression that generated programs are made of.

   A form is a text with holes. In [$1] to [$9] stands an expression, as the list beside the text
   describes it; [#a], ... are fresh names, which a hole may bring into scope. *)

open Program_types

type hole = { ty : t; scope : (char * t) list }
type form = { text : string; holes : hole list }

let ( => ) scope ty = { ty; scope }
let form text holes = { text; holes }
let call text types = form text (List.map (( => ) []) types)
let texts = List.map (fun text -> form text [])
let calls types = List.map (fun text -> call text types)
let operators ty = List.map (fun name -> call ("$1 " ^ name ^ " $2") [ ty; ty ])

(* The forms that end a recursion on types. *)
let literals = function
  | Unit -> texts [ "()" ]
  | Bool -> texts [ "true"; "false" ]
  | Int -> texts [ "0"; "1"; "2"; "3"; "-1"; "7"; "-8"; "255"; "1000003"; "max_int"; "min_int" ]
  | Int32 -> texts [ "0l"; "1l"; "-1l"; "77l"; "0x7fffffffl"; "Int32.min_int" ]
  | Int64 -> texts [ "0L"; "1L"; "-1L"; "12345678901L"; "Int64.max_int"; "Int64.min_int" ]
  | Float -> texts [ "0."; "-0."; "1."; "0.1"; "-2.5"; "3."; "1e10"; "7.25"; "1e-3"; "nan" ]
  | String -> texts [ {|""|}; {|"a"|}; {|"word"|}; {|"eight ch"|}; {|"rather longer"|} ]
  | Point -> [ call "{ x = $1; y = $2 }" [ Float; Float ] ]
  | Cell -> [ call "{ id = $1; count = $2; weight = $3 }" [ Int; Int; Float ] ]
  | Tree -> [ call "Leaf" []; call "Tip $1" [ Float ] ]
  | Pair (a, b) -> [ call "$1, $2" [ a; b ] ]
  | Option a -> [ call "None" []; call "Some $1" [ a ]; call "Some $1" [ a ] ]
  | List a -> [ call "[]" []; call "[ $1 ]" [ a ]; call "[ $1; $2; $3 ]" [ a; a; a ] ]
  | Array a -> [ call "[| $1; $2 |]" [ a; a ]; call "Array.make 4 $1" [ a ] ]
  | Ref a -> [ call "ref $1" [ a ] ]
  | Arrow (a, b) -> [ form ("fun (#a : " ^ show a ^ ") -> $1") [ [ ('a', a) ] => b ] ]

let boxed_integers name ty =
  let binary = [ "add"; "sub"; "mul"; "div"; "rem"; "logand"; "logor"; "logxor" ] in
  let shifts = [ "shift_left"; "shift_right"; "shift_right_logical" ] in
  calls [ ty; ty ] (List.map (fun operation -> name ^ "." ^ operation ^ " $1 $2") binary)
  @ calls [ ty; Int ] (List.map (fun shift -> name ^ "." ^ shift ^ " $1 ($2 land 31)") shifts)
  @ [ call (name ^ ".of_int $1") [ Int ]; call (name ^ ".neg $1") [ ty ] ]

let integers data =
  operators Int [ "+"; "+"; "-"; "-"; "*"; "land"; "lor"; "lxor"; "/"; "mod" ]
  @ calls [ Int; Int ] [ "$1 lsl ($2 land 31)"; "$1 lsr ($2 land 31)"; "$1 asr ($2 land 31)" ]
  @ calls [ Int ] [ "- $1"; "abs $1"; "succ $1"; "$1 / 4"; "$1 mod 8"; "$1 / 7"; "$1 mod -3" ]
  @ calls [ Cell ] [ "$1.id"; "$1.count" ]
  @ [
      call "compare $1 $2" [ data; data ];
      call "Hashtbl.hash $1" [ data ];
      call "round $1" [ Float ];
      call "Int32.to_int $1" [ Int32 ];
      call "Int64.to_int $1" [ Int64 ];
      call "String.length $1" [ String ];
      call "Char.code $1.[$2 land 1]" [ String; Int ];
      call "List.length $1" [ List data ];
      call "Array.length $1" [ Array data ];
      form
        "let #s = ref $1 and #a = $2 in \
         for #i = 0 to $3 land 2 do #s := !#s + #a.(#i) + $4 done; !#s"
        [ [] => Int; [] => Array Int; [] => Int; [ ('a', Array Int); ('s', Ref Int) ] => Int ];
    ]

let statements data =
  [
    call (observer data ^ " $1") [ data ];
    call "see_int $1" [ Int ];
    call "$1 := $2" [ Ref data; data ];
    call "$1 := $2" [ Ref Float; Float ];
    call "incr $1" [ Ref Int ];
    call "$1.($2 land 1) <- $3" [ Array data; Int; data ];
    call "$1.y <- $2" [ Point; Float ];
    call "$1.count <- $2" [ Cell; Int ];
    call "$1.weight <- $2" [ Cell; Float ];
    call "if $1 then $2" [ Bool; Unit ];
    form "for #a = 0 to $1 land 3 do $2 done" [ [] => Int; [ ('a', Int) ] => Unit ];
    form "for #a = 2 downto $1 land 3 do $2 done" [ [] => Int; [ ('a', Int) ] => Unit ];
    call "let #a = ref 0 in while !#a < 3 && $1 do incr #a; $2 done" [ Bool; Unit ];
    form "List.iter (fun #a -> $1) $2" [ [ ('a', data) ] => Unit; [] => List data ];
    form "let #a = $1 in for #b = 0 to Array.length #a - 1 do #a.(#b) <- $2 done"
      [ [] => Array data; [ ('a', Array data); ('b', Int) ] => data ];
  ]

(* The operations that give a value of one type. [data] is some other type. *)
let operations ty data =
  match ty with
  | Unit -> statements data
  | Bool ->
      operators data [ "="; "<>"; "<"; "<="; ">"; ">=" ]
      @ operators Int [ "="; "<"; ">=" ]
      @ operators Float [ "="; "<"; ">=" ]
      @ operators Bool [ "&&"; "||" ]
      @ [ call "not $1" [ Bool ] ]
  | Int -> integers data
  | Int32 -> call "Int64.to_int32 $1" [ Int64 ] :: boxed_integers "Int32" ty
  | Int64 -> call "Int64.of_int32 $1" [ Int32 ] :: boxed_integers "Int64" ty
  | Float ->
      operators Float [ "+."; "+."; "-."; "*."; "/." ]
      @ calls [ Float ] [ "-. $1"; "abs_float $1"; "sqrt $1"; "floor $1" ]
      @ calls [ Point ] [ "$1.x"; "$1.y" ]
      @ [ call "float $1" [ Int ]; call "$1.weight" [ Cell ] ]
  | String ->
      [
        call "short ($1 ^ $2)" [ String; String ];
        call "string_of_int $1" [ Int ];
        call {|short (Printf.sprintf "%d:%s" $1 $2)|} [ Int; String ];
      ]
  | Point -> [ call "{ $1 with y = $2 }" [ Point; Float ] ]
  | Cell -> [ call "{ $1 with id = $2 }" [ Cell; Int ] ]
  | Tree -> [ call "shallow (Node ($1, $2, $3))" [ Tree; Int; Tree ] ]
  | Option a ->
      [
        form "Option.map (fun #a -> $1) $2" [ [ ('a', data) ] => a; [] => Option data ];
        form "List.find_opt (fun #a -> $1) $2" [ [ ('a', a) ] => Bool; [] => List a ];
      ]
  | List a ->
      [
        call "few ($1 :: $2)" [ a; ty ];
        call "few (List.rev_append $1 $2)" [ ty; ty ];
        call "List.map $1 $2" [ Arrow (data, a); List data ];
        form "List.filter (fun #a -> $1) $2" [ [ ('a', a) ] => Bool; [] => ty ];
        form "List.to_seq $1 |> Seq.map (fun #a -> $2) |> Seq.filter (fun #b -> $3) |> List.of_seq"
          [ [] => List data; [ ('a', data) ] => a; [ ('b', a) ] => Bool ];
        form "let rec #f = function [] -> [] | #a :: #b -> let #c = $1 in #c :: #f #b in #f $2"
          [ [ ('a', data) ] => a; [] => List data ];
      ]
  | Array a ->
      [
        form "Array.init 3 (fun #a -> $1)" [ [ ('a', Int) ] => a ];
        call "Array.map $1 $2" [ Arrow (data, a); Array data ];
        call "Array.copy $1" [ ty ];
      ]
  | Pair _ | Ref _ | Arrow _ -> []

let bindings ty other data =
  let a = ('a', other) and b = ('b', data) in
  [
    form "let #a = $1 in $2" [ [] => other; [ a ] => ty ];
    form "let #a = $1 in $2" [ [] => other; [ a ] => ty ];
    form "let #a = ref $1 in $2; $3"
      [ [] => data; [ ('a', Ref data) ] => Unit; [ ('a', Ref data) ] => ty ];
    form "let #a, #b = $1 in $2" [ [] => Pair (other, data); [ a; b ] => ty ];
    form "let #f #a #b = $1 in $2"
      [ [ a; b ] => ty; [ ('f', Arrow (other, Arrow (data, ty))) ] => ty ];
    form "let[@inline never] #f #a #b = $1 in $2"
      [ [ a; b ] => ty; [ ('f', Arrow (other, Arrow (data, ty))) ] => ty ];
    form "let #f (#a, #b) = $1 in $2"
      [ [ a; b ] => ty; [ ('f', Arrow (Pair (other, data), ty)) ] => ty ];
    form "let #f #b = $1 in if $2 then #f $3 else #f $4"
      [ [ b ] => ty; [] => Bool; [] => data; [] => data ];
    form "let #f ?(#b = $1) #a = $2 in ignore (#f ~#b:$3 $4); #f $5"
      [ [] => data; [ a; b ] => ty; [] => data; [] => other; [] => other ];
    form "let #l = lazy $1 in let #f () = Lazy.force #l in $2"
      [ [] => data; [ ('f', Arrow (Unit, data)) ] => ty ];
    form
      ("let module #F (X : sig type t val v : t val f : t -> " ^ show data
     ^ " end) = struct let #b = X.f X.v let get #a = $1 end in let module #M = #F (struct type t = "
     ^ show other ^ " let v = $2 let f = $3 end) in #M.get $4")
      [ [ a; b ] => ty; [] => other; [] => Arrow (other, data); [] => other ];
  ]

let recursions ty data =
  let state = [ ('n', Int); ('a', ty) ] and both = [ ('a', ty); ('b', data) ] in
  [
    form "let rec #f #n #a = if #n <= 0 then #a else #f (#n - 1) $1 in #f ($2 land 3) $3"
      [ state => ty; [] => Int; [] => ty ];
    form "let rec #f #n = if #n <= 0 then $1 else let #a = #f (#n - 1) in $2 in #f ($3 land 3)"
      [ [] => ty; state => ty; [] => Int ];
    form
      "let rec #f #n #a #b = if #n = 0 then #a else #g (#n - 1) $1 #a \
       and #g #n #b #a = #f #n $2 #b in #f 2 $3 $4"
      [ both => data; both => ty; [] => ty; [] => data ];
    form "List.fold_left (fun #a #b -> $1) $2 $3" [ both => ty; [] => ty; [] => List data ];
    form "Array.fold_right (fun #b #a -> $1) $2 $3" [ both => ty; [] => Array data; [] => ty ];
  ]

let choices ty data =
  let a = ('a', data) and n = ('n', Int) and x = ('x', Float) in
  [
    form
      "match let #m = Effect.perform (Yield $1) in $2 with #a -> $3 \
       | effect Yield #n, #k -> let #r : int = $4 in Effect.Deep.continue #k #r"
      [ [] => Int; [ ('m', Int) ] => data; [ a ] => ty; [ n ] => Int ];
    call "if $1 then $2 else $3" [ Bool; ty; ty ];
    call "if $1 then $2 else $3" [ Bool; ty; ty ];
    form "match $1 with None -> $2 | Some #a -> $3" [ [] => Option data; [] => ty; [ a ] => ty ];
    form "match $1 with #a :: _ :: _ when $2 -> $3 | _ -> $4"
      [ [] => List data; [ a ] => Bool; [ a ] => ty; [] => ty ];
    form "match $1 with Leaf -> $2 | Tip #x -> $3 | Node (#t, #n, _) -> $4"
      [ [] => Tree; [] => ty; [ x ] => ty; [ ('t', Tree); n ] => ty ];
    call "match $1 land 7 with 0 | 5 -> $2 | 1 | 3 -> $3 | _ -> $4" [ Int; ty; ty; ty ];
    call {|match $1 with "a" | "eight ch" -> $2 | _ -> $3|} [ String; ty; ty ];
    form "try $1 with Stop #n -> $2" [ [] => ty; [ n ] => ty ];
    form "try if $1 then raise (Stop $2); $3 with Stop #n -> $4"
      [ [] => Bool; [] => Int; [] => ty; [ n ] => ty ];
    form "match $1 with #a -> $2 | exception Real #x -> $3 | exception Division_by_zero -> $4"
      [ [] => data; [ a ] => ty; [ x ] => ty; [] => ty ];
    form "let exception #E in let #f () = raise #E in try $1 with #E -> $2"
      [ [ ('f', Arrow (Unit, data)) ] => ty; [] => ty ];
    form "let #f #x = if $1 then raise (Real #x) else $2 in try $3 with Real #y -> $4"
      [ [ x ] => Bool; [] => data; [ ('f', Arrow (Float, data)) ] => ty; [ ('y', Float) ] => ty ];
  ]

(* The forms that take values apart, or pass them through; [ty] has no function. *)
let projections ty data =
  let witnessed witness =
    [
      call ("add " ^ witness ^ " $1 $2") [ ty; ty ];
      form
        ("let Pack (#w, #v) = if $1 then Pack (" ^ witness
       ^ ", $2) else Pack (Is_int, $3) in let #x = to_float #w (add #w #v #v) in $4")
        [ [] => Bool; [] => ty; [] => Int; [ ('x', Float) ] => ty ];
    ]
  in
  calls [ ty; ty ] [ "min $1 $2"; "max $1 $2" ]
  @ Option.fold ~none:[] ~some:witnessed (witness ty)
  @ [
      call "! $1" [ Ref ty ];
      call "$1.($2 land 1)" [ Array ty; Int ];
      call "fst $1" [ Pair (ty, data) ];
      call "snd $1" [ Pair (data, ty) ];
      call "Sys.opaque_identity $1" [ ty ];
      call "List.hd (List.sort compare ($1 :: $2))" [ ty; List ty ];
      call "try List.assoc $1 $2 with Not_found -> $3" [ Int; List (Pair (Int, ty)); ty ];
      call
        "let #h = Hashtbl.create 1 in Hashtbl.replace #h $1 $2; \
         try Hashtbl.find #h $3 with Not_found -> $4"
        [ Pair (Int, String); ty; Pair (Int, String); ty ];
      call ("let #a = $1 in " ^ observer ty ^ " #a; #a") [ ty ];
    ]
