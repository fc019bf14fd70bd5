(** Open this to use the labelled versions of four modules under their plain names. *)

module Array = ArrayLabels
module Bytes = BytesLabels
module List = ListLabels
module String = StringLabels
