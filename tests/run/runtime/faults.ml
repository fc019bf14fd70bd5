(* Faults under a cap on memory. The program runs itself once for each; ocamlopt fails these. *)

open Effect

type _ t += Wait : unit t

let rec runaway n = 1 + runaway (Sys.opaque_identity (n + 1))
let rec hoard kept = hoard (Sys.opaque_identity (Array.make 20 0 :: kept))

let suspend depth =
  let rec dive n = if n = 0 then (perform Wait; 0) else 1 + dive (n - 1) in
  match dive depth with _ -> None | effect Wait, k -> Some (Obj.repr k)

let scenario = function
  | "start" -> print_endline "started"
  | "overflow" ->
      for _ = 1 to 3 do
        try ignore (runaway 0) with Stack_overflow -> print_endline "Stack_overflow"
      done;
      print_endline (string_of_int (List.length (List.init 1_000_000 Fun.id)))
  | "overflow in a domain" ->
      let attempt () = try string_of_int (runaway 0) with Stack_overflow -> "Stack_overflow" in
      print_endline (Domain.join (Domain.spawn attempt))
  | "domains" ->
      let work () = List.length (List.init 100_000 Fun.id) in
      let results = List.map Domain.join (List.init 4 (fun _ -> Domain.spawn work)) in
      Printf.printf "%d\n" (List.fold_left ( + ) 0 results)
  | "large" -> (
      try ignore (Sys.opaque_identity (Bytes.create (1 lsl 30)))
      with Out_of_memory -> print_endline "Out_of_memory")
  | "gradual" ->
      for _ = 1 to 2 do
        try hoard [] with Out_of_memory -> print_endline "Out_of_memory"
      done
  | "uncaught" ->
      print_string "kept ";
      hoard []
  | "dropped" ->
      for n = 1 to 1_000_000 do
        ignore (Sys.opaque_identity (suspend (n land 63)))
      done;
      print_endline "reclaimed"
  | "bigarrays" ->
      for _ = 1 to 200 do
        Bigarray.(Array1.fill (Array1.create char c_layout 4_000_000) 'x')
      done;
      print_endline "reclaimed"
  | "full disk" -> output_string (open_out "/dev/full") "lost"
  | "full disk, told" -> (
      try Out_channel.with_open_text "/dev/full" (fun channel -> output_string channel "lost")
      with Sys_error message -> print_endline message)
  | _ -> assert false

let run name =
  let program = Filename.quote_command Sys.executable_name [ name ] in
  Printf.printf "%s: %!" name;
  let status =
    Sys.command ("ulimit -v 200000; ulimit -t 20; OCAMLRUNPARAM= " ^ program ^ " 2>&1")
  in
  if status <> 0 then Printf.printf "status %d\n" status

let () =
  match Sys.argv with
  | [| _; name |] -> scenario name
  | _ ->
      List.iter run
        [ "start"; "overflow"; "large"; "gradual"; "uncaught"; "dropped"; "bigarrays"; "full disk";
          "full disk, told"; "overflow in a domain"; "domains" ]
