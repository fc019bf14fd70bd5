module M : sig
  val length : int
  val width : int
end = struct
  let lenght = 1
end
