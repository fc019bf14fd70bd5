let current_dir_name = "."
let parent_dir_name = ".."
let dir_sep = "/"
let null = "/dev/null"

let concat directory name =
  if directory = "" || String.ends_with ~suffix:dir_sep directory then directory ^ name
  else directory ^ dir_sep ^ name

let is_relative name = not (String.starts_with ~prefix:dir_sep name)

let is_implicit name =
  not (List.exists (fun prefix -> String.starts_with ~prefix name) [ "/"; "./"; "../" ])

let check_suffix name suffix = String.ends_with ~suffix name
let drop_last count name = String.sub name 0 (String.length name - count)

let chop_suffix_opt ~suffix name =
  if check_suffix name suffix then Some (drop_last (String.length suffix) name) else None

let chop_suffix name suffix =
  match chop_suffix_opt ~suffix name with
  | Some stem -> stem
  | None -> invalid_arg "Filename.chop_suffix"

(* Moves [stop] back over the characters that satisfy [skipped]. *)
let rec back_over skipped name stop =
  if stop > 0 && skipped name.[stop - 1] then back_over skipped name (stop - 1) else stop

let before_slashes name stop = back_over (fun c -> c = '/') name stop
let component_start name stop = back_over (fun c -> c <> '/') name stop

let basename name =
  match before_slashes name (String.length name) with
  | 0 -> if name = "" then current_dir_name else dir_sep
  | stop ->
      let start = component_start name stop in
      String.sub name start (stop - start)

let dirname name =
  let start = component_start name (before_slashes name (String.length name)) in
  match before_slashes name start with
  | 0 -> if is_relative name then current_dir_name else dir_sep
  | stop -> String.sub name 0 stop

let extension name =
  let size = String.length name in
  let after_dot = back_over (fun c -> c <> '.' && c <> '/') name size in
  let stem_stop = back_over (fun c -> c = '.') name after_dot in
  if stem_stop > component_start name size then
    String.sub name (after_dot - 1) (size - after_dot + 1)
  else ""

let remove_extension name = drop_last (String.length (extension name)) name

let chop_extension name =
  if extension name = "" then invalid_arg "Filename.chop_extension" else remove_extension name

(* The shell *)

let quote word = "'" ^ String.concat "'\\''" (String.split_on_char '\'' word) ^ "'"

let quote_command program ?stdin ?stdout ?stderr arguments =
  let redirect operator = function Some path -> [ operator ^ quote path ] | None -> [] in
  let errors = if stderr <> None && stderr = stdout then [ "2>&1" ] else redirect "2>" stderr in
  String.concat " "
    (List.map quote (program :: arguments) @ redirect "<" stdin @ redirect ">" stdout @ errors)

(* Temporary files *)

let temporary_directory =
  Domain.DLS.new_key
    ~split_from_parent:(fun name -> name)
    (fun () -> Option.value (Sys.getenv_opt "TMPDIR") ~default:"/tmp")

let get_temp_dir_name () = Domain.DLS.get temporary_directory
let set_temp_dir_name name = Domain.DLS.set temporary_directory name
let name_generator = Domain.DLS.new_key Random.State.make_self_init

(* [create] fails if the name is taken, and then another is tried. *)
let with_fresh_name ?(directory = get_temp_dir_name ()) prefix suffix create =
  let generator = Domain.DLS.get name_generator in
  let random_digit _ = "0123456789abcdef".[Random.State.int generator 16] in
  let rec attempt retries =
    let name = concat directory (prefix ^ String.init 6 random_digit ^ suffix) in
    match create name with
    | created -> (name, created)
    | exception Sys_error _ when retries > 0 -> attempt (retries - 1)
  in
  attempt 20

let open_temp_file ?(mode = [ Open_text ]) ?(perms = 0o600) ?temp_dir prefix suffix =
  with_fresh_name ?directory:temp_dir prefix suffix
    (open_out_gen ([ Open_wronly; Open_creat; Open_excl ] @ mode) perms)

let temp_file ?temp_dir prefix suffix =
  let name, channel = open_temp_file ?temp_dir prefix suffix in
  close_out channel;
  name

let temp_dir ?temp_dir ?(perms = 0o700) prefix suffix =
  fst (with_fresh_name ?directory:temp_dir prefix suffix (fun name -> Sys.mkdir name perms))

(* A program that uses this module reports an uncaught exception through Printexc. *)
let () = ignore Printexc.to_string
