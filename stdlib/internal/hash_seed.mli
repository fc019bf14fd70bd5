(** Seeds for randomised hash tables. Nothing is looked up or drawn until it is needed. *)

val randomize : unit -> unit
(** Makes tables random by default from now on. *)

val is_randomized : unit -> bool
(** Has {!randomize} been called, or is [R] among the runtime's parameters? *)

val choose : ?random:bool -> default:int -> unit -> int
(** A fresh seed if [random], or failing that {!is_randomized}, says so; otherwise [default]. *)
