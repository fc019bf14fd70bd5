type (_, _) eq = Equal : ('a, 'a) eq

(* Each identifier owns a fresh constructor, and matching on it proves the types equal. *)
module Id = struct
  type _ witness = ..
  type 'a t = { witness : 'a witness; recognise : 'b. 'b witness -> ('a, 'b) eq option }

  let make (type a) () : a t =
    let open struct
      type _ witness += Fresh : a witness
    end in
    let recognise (type b) : b witness -> (a, b) eq option = function
      | Fresh -> Some Equal
      | _ -> None
    in
    { witness = Fresh; recognise }

  let uid { witness; _ } = Obj.Extension_constructor.(id (of_val witness))
  let provably_equal a b = a.recognise b.witness
end
