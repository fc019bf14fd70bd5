(** Internal: what compiled code calls to build classes and objects. *)

type tag
(** The hash of a method's name. *)

type label
(** A place in a table of methods. *)

type obj
type t
type closure

val public_method_label : string -> tag
(** The tag of the method of that name. *)

(** {1 Classes} *)

type view
(** A table under construction, with what the names of members mean to one of its classes. *)

val new_table : string array -> view
(** An empty table, for objects with these public methods. *)

val restrict : view -> string array -> string array -> view
(** [restrict view variables methods] shares only those names with [view]. *)

val slot : view -> string -> int
(** Where an instance variable is in an object. A new name gets the next free field. *)

val new_slot : view -> int
(** The next free field, which no name will reach. *)

val label : view -> string -> label
(** Where a method is in the table. *)

val get_method : view -> string -> closure
(** The latest definition of a method. *)

val set_method : view -> string -> closure -> unit
(** Defines or overrides a method. *)

val add_initializer : view -> (obj -> unit) -> unit
(** Adds an initialiser, to be run after those before it. *)

type 'a cache

val set_up_once : 'a cache -> Obj.t array -> (unit -> 'a) -> 'a
(** [set_up_once cache parents set_up] is [set_up ()], which runs only if the [parents] of an
    immediate object are not those of the last call. *)

(** {1 Objects} *)

val methods : view -> Obj.t
(** The first field of an object, once the table is complete. *)

val new_identity : unit -> int
(** The second field of an object. *)

val new_object : view -> obj
(** An object whose slots are yet to be filled. *)

val initialize : view -> obj -> obj
(** Runs the initialisers, and returns the object. *)

val copy : (< .. > as 'a) -> 'a
(** A shallow copy, with a new identity. *)

val find_method : obj -> tag -> int ref -> closure
(** A public method that the object has. The reference, which starts at 1, is where one call site
    remembers the place of the tag. *)

external send : obj -> tag -> t = "%send"
(** Calls a public method that the object has. *)

external sendcache : obj -> tag -> t -> int -> t = "%sendcache"
(** The same; the last two arguments are ignored. *)

external sendself : obj -> label -> t = "%sendself"
(** Calls the method at a place of the object's table. *)

external get_public_method : obj -> tag -> closure = "caml_get_public_method" [@@noalloc]
(** A public method, or a null pointer if the object has none with that tag. *)

(** The shapes of method that OCaml's own compiler encodes by number. mlc has no use for them, but
    that compiler's source names them. *)
type impl =
  | GetConst
  | GetVar
  | GetEnv
  | GetMeth
  | SetVar
  | AppConst
  | AppVar
  | AppEnv
  | AppMeth
  | AppConstConst
  | AppConstVar
  | AppConstEnv
  | AppConstMeth
  | AppVarConst
  | AppEnvConst
  | AppMethConst
  | MethAppConst
  | MethAppVar
  | MethAppEnv
  | MethAppMeth
  | SendConst
  | SendVar
  | SendEnv
  | SendMeth
  | Closure of closure
