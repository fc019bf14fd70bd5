(** Operations on all objects. *)

val copy : (< .. > as 'a) -> 'a
[@@alert unsynchronized_access "Copying an object while another domain changes it is a data race."]
(** A new object with the same methods and the same values in its instance variables. *)

external id : < .. > -> int = "%field1"
(** A number that no other object of this run has. Comparison and hashing of objects use it. *)

(**/**)

val new_method : string -> CamlinternalOO.tag
(** The same as {!public_method_label}. *)

val public_method_label : string -> CamlinternalOO.tag
(** The tag by which a public method is found. *)
