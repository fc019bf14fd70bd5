(** Regular expressions over bytes, matched by backtracking. Operators are [. * + ? ^ $], sets in
    square brackets, and, after a backslash, [|], parentheses, a group's digit, and [b] for a word
    boundary. *)

type regexp
(** A compiled expression. *)

val regexp : string -> regexp
(** Compiles an expression. Raises [Failure] if it is malformed. *)

val regexp_case_fold : string -> regexp
(** The same, but letters of ISO 8859-1 match in either case. *)

val quote : string -> string
(** An expression that matches exactly this text. *)

val regexp_string : string -> regexp
(** Compiles {!quote} of the text. *)

val regexp_string_case_fold : string -> regexp
(** The same, in either case. *)

(** {1 Matching} *)

val string_match : regexp -> string -> int -> bool
(** Whether a match starts at this offset. *)

val search_forward : regexp -> string -> int -> int
(** The first offset from here on where a match starts. Raises [Not_found]. *)

val search_backward : regexp -> string -> int -> int
(** The last offset up to here where a match starts. Raises [Not_found]. *)

val string_partial_match : regexp -> string -> int -> bool
(** Like {!string_match}, but also true if the text ends while it still could match. *)

(** {1 The calling domain's latest match} *)

val matched_string : string -> string
(** The part of this string that matched. *)

val match_beginning : unit -> int
(** Where the match starts. *)

val match_end : unit -> int
(** Just after the match. *)

val matched_group : int -> string -> string
(** The text of a group, counting from 1. Raises [Not_found] if it took no part. *)

val group_beginning : int -> int
(** Where a group starts. *)

val group_end : int -> int
(** Just after a group. *)

(** {1 Replacing} *)

val global_replace : regexp -> string -> string -> string
(** Replaces every match by a template, where a backslash and a digit stand for a group. *)

val replace_first : regexp -> string -> string -> string
(** Replaces the first match by a template. *)

val global_substitute : regexp -> (string -> string) -> string -> string
(** Replaces every match by what the function makes of the whole string. *)

val substitute_first : regexp -> (string -> string) -> string -> string
(** The same for the first match. *)

val replace_matched : string -> string -> string
(** Fills in a template from the latest match in this string. *)

(** {1 Splitting} *)

val split : regexp -> string -> string list
(** The text between matches. A match at either end gives no empty piece. *)

val bounded_split : regexp -> string -> int -> string list
(** {!split} into at most this many pieces. *)

val split_delim : regexp -> string -> string list
(** Like {!split}, but a match at either end gives an empty piece. *)

val bounded_split_delim : regexp -> string -> int -> string list
(** {!split_delim} into at most this many pieces. *)

type split_result =
    Text of string
  | Delim of string

val full_split : regexp -> string -> split_result list
(** The matches and the text between them. *)

val bounded_full_split : regexp -> string -> int -> split_result list
(** {!full_split} with at most this many pieces of text. *)

(** {1 Substrings} *)

val string_before : string -> int -> string
(** What precedes an offset. *)

val string_after : string -> int -> string
(** What starts at an offset. *)

val first_chars : string -> int -> string
(** The first so many characters. *)

val last_chars : string -> int -> string
(** The last so many characters. *)
