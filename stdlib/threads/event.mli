(** Synchronous communication between threads, in the style of Concurrent ML. *)

(** A meeting place, where a sender and a receiver each wait for the other. *)
type 'a channel

val new_channel : unit -> 'a channel

(** A communication that has not been attempted yet. *)
type +'a event

(** Happens when another thread receives the value. *)
val send : 'a channel -> 'a -> unit event

(** Happens when another thread sends a value, which is its result. *)
val receive : 'a channel -> 'a event

(** Can always happen, with this result. *)
val always : 'a -> 'a event

(** Happens when one of the events does. *)
val choose : 'a event list -> 'a event

(** The same event, with the function applied to its result. *)
val wrap : 'a event -> ('a -> 'b) -> 'b event

(** The same event; the function is called if another is chosen in its place. *)
val wrap_abort : 'a event -> (unit -> unit) -> 'a event

(** The event that the function returns, each time that it is attempted. *)
val guard : (unit -> 'a event) -> 'a event

(** Waits until the event happens, and returns its result. *)
val sync : 'a event -> 'a

(** [sync] of [choose]. *)
val select : 'a event list -> 'a

(** As [sync], if the event can happen at once. *)
val poll : 'a event -> 'a option
