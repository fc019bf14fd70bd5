(* Strings, bytes and buffers on random text, at every length around a word. *)

(* Results are folded into a checksum, so that long runs compare in a few lines. *)
let checksum = ref 0
let note n = checksum := ((!checksum * 31) + n + 7) land 0xFFFF_FFFF_FFFF
let note_bool b = note (Bool.to_int b)

let report name =
  Printf.printf "%s %x\n" name !checksum;
  checksum := 0

let state = ref 1

let random bound =
  state := ((!state * 25214903917) + 11) land 0xFFFF_FFFF_FFFF;
  (!state lsr 17) mod bound

let note_string s = note (String.length s); String.iter (fun c -> note (Char.code c)) s
let note_option = function Some i -> note i | None -> note (-1)
let attempt f = try f () with Invalid_argument message -> note_string message
let pick alphabet = alphabet.[random (String.length alphabet)]
let random_text alphabet longest = String.init (random (longest + 1)) (fun _ -> pick alphabet)

let check name alphabet case =
  for _ = 1 to 2000 do case (random_text alphabet 40) done;
  report name

let () =
  check "search" "aaaaaaaabbbb,\000\128\255" (fun s ->
      let c = pick ",\000\128\255" and i = random 42 - 1 in
      attempt (fun () -> note_option (String.index_from_opt s i c));
      attempt (fun () -> note_option (String.rindex_from_opt s i c));
      attempt (fun () -> note_bool (String.rcontains_from s i c));
      assert (String.contains s c = String.exists (Char.equal c) s);
      assert (String.concat (String.make 1 c) (String.split_on_char c s) = s));
  check "affixes" "aaaaaaaaaaaaaaab" (fun s ->
      let part = random_text "aaaaaaaaaaaaaaab" 20 in
      note_bool (String.starts_with ~prefix:part s);
      note_bool (String.ends_with ~suffix:part s);
      note (String.compare part s));
  check "copy" "abcdefghijklmnop" (fun s ->
      let b = Bytes.of_string s and len = random 20 and src = random 20 and dst = random 20 in
      attempt (fun () -> Bytes.blit b src b dst len);
      attempt (fun () -> note_string (Bytes.sub_string b src len));
      attempt (fun () -> note_string (Bytes.to_string (Bytes.extend b (-src) (-dst))));
      assert (Bytes.(sub (extend b src dst) src (length b)) = b);
      assert (String.of_seq (String.to_seq s) = s));
  check "text" "  \t\n\011\012aZ'\"\\\b\000\200" (fun s ->
      List.iter note_string
        String.[ trim s; escaped s; uppercase_ascii s; uncapitalize_ascii s; capitalize_ascii s ])

let () =
  List.iter
    (fun s ->
      let b = Bytes.of_string s in
      List.iter (Printf.printf "%b ")
        [ String.trim s == s; String.escaped s == s; String.sub s 0 (String.length s) == s;
          String.capitalize_ascii s == s; String.concat "" [ s ] == s; Bytes.trim b == b;
          Bytes.escaped b == b; Bytes.copy b == b; List.hd (String.split_on_char ',' s) == s ];
      print_newline ())
    [ "Ab" ]

let () =
  let note_decode d =
    note_bool (Uchar.utf_decode_is_valid d);
    note (Uchar.utf_decode_length d);
    note (Uchar.to_int (Uchar.utf_decode_uchar d))
  in
  check "decode" "a\x80\x8F\x90\x9F\xA0\xBF\xC1\xC2\xD8\xDC\xE0\xED\xEF\xF0\xF4\xF5" (fun s ->
      for i = 0 to String.length s - 1 do
        List.iter note_decode
          String.[ get_utf_8_uchar s i; get_utf_16be_uchar s i; get_utf_16le_uchar s i ]
      done;
      List.iter note_bool String.[ is_valid_utf_8 s; is_valid_utf_16be s; is_valid_utf_16le s ];
      if String.length s > 8 then
        List.iter note
          String.
            [ get_int8 s 1; get_int16_be s 1; get_int16_le s 1; get_uint16_be s 1;
              Int32.to_int (get_int32_be s 1); Int64.to_int (get_int64_be s 1) ])

let random_uchar () =
  let code = random (1 lsl (7 + random 15)) in
  if Uchar.is_valid code then Uchar.of_int code else Uchar.max

let () =
  check "encode" "." (fun s ->
      let b = Bytes.of_string s and u = random_uchar () and i = random 42 - 1 in
      List.iter
        (fun set -> attempt (fun () -> note (set b i u)); note_string (Bytes.to_string b))
        Bytes.[ set_utf_8_uchar; set_utf_16be_uchar; set_utf_16le_uchar ]);
  let b = Buffer.create 0 in
  check "buffer" "abc$$\\(){}_ " (fun s ->
      (match random 12 with
      | 0 -> Buffer.reset b
      | 1 -> Buffer.truncate b (Buffer.length b / 2)
      | 2 -> Buffer.add_buffer b b
      | 3 -> Buffer.add_utf_8_uchar b (random_uchar ())
      | 4 -> Buffer.add_utf_16be_uchar b (random_uchar ())
      | 5 -> Buffer.add_int16_be b (-random 1000); Buffer.add_int8 b (random 1000)
      | 6 -> Buffer.add_int32_be b 0x1234_5678l; Buffer.add_int64_le b (-2L)
      | 7 -> attempt (fun () -> Buffer.add_substring b s (random 9) (random 20))
      | 8 | 9 -> Buffer.add_substitute b String.uppercase_ascii s
      | _ -> Buffer.add_string b s);
      note_string (Buffer.contents b))

let () =
  let word () = random_text "aab\xC3\xA9" 7 in
  for _ = 1 to 3000 do
    let a = word () in
    let b = word () and limit = random 6 in
    note (String.edit_distance a b);
    note (String.edit_distance ~limit a b);
    let dictionary = List.init 5 (fun _ -> word ()) in
    List.iter note_string (String.spellcheck (fun yield -> List.iter yield dictionary) a)
  done;
  report "spelling"
