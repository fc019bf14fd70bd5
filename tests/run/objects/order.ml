(* When each part of a class is evaluated. *)

let trace name value =
  print_string (name ^ " ");
  value

let step title action =
  print_string (title ^ ": ");
  ignore (action ());
  print_newline ()

class base =
  let () = trace "base-let" () in
  object
    val x = trace "x" 1
    method add u v = x + u + v
    initializer trace "base-init" ()
  end

class constrained : object end =
  let () = trace "constrained-let" () in
  object end

class applied =
  (let () = trace "function" () in
   fun _ ->
     let () = trace "body" () in
     object end)
    (trace "argument" 1)

class heir =
  object
    val y = trace "y" 1
    inherit let () = trace "parent-let" () in base
    val z = trace "z" 2
    initializer trace "heir-init" ()
    method copies = ({<y = trace "y" 1; z = trace "z" 2>}, ())
  end

class optional ?(x = trace "default" 1) ~y () =
  let () = trace "let" () in
  fun () ->
    object
      method sum = x + y
    end

class copied =
  object
    val mutable x = 0
    val y = 0
    method copy = {<y = (x <- 5; 1)>}
    method x = x + y
  end

let () =
  print_newline ();
  step "constrained" (fun () -> new constrained);
  step "applied" (fun () -> new applied);
  step "heir" (fun () -> (new heir)#copies);
  step "send" (fun () -> (trace "object" (new base))#add (trace "u" 1) (trace "v" 2));
  step "partial" (fun () ->
      let first = trace "given" (new optional ?x:None ~y:1) in
      (trace "unit" (first ()) ())#sum);
  step "copy" (fun () -> print_int (new copied)#copy#x);
  step "identity" (fun () ->
      let outer = object val inner = object end method inner = inner end in
      print_string (string_of_bool (Oo.id outer < Oo.id outer#inner)))

class matching (lazy x) () = object method x : int = x end

let () =
  step "pattern" (fun () ->
      let waiting = new matching (lazy (trace "forced" 1)) in
      (trace "given" waiting) ())
