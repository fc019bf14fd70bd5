(* What dune's wrapper of a dune file in OCaml syntax uses. Nothing reads the table, as a script's
   directives have all been followed before it runs. *)
module Toploop = struct
  type directive_fun = Directive_string of (string -> unit)

  let directive_table : (string, directive_fun) Hashtbl.t = Hashtbl.create 1
end
