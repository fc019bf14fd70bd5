/* The version of OCaml that mlc implements. */

#ifndef CAML_VERSION_H
#define CAML_VERSION_H

#define OCAML_VERSION_MAJOR 5
#define OCAML_VERSION_MINOR 4
#define OCAML_VERSION_PATCHLEVEL 0
#define OCAML_VERSION_ADDITIONAL ""
#define OCAML_VERSION_EXTRA ""
#define OCAML_VERSION 50400
#define OCAML_VERSION_STRING "5.4.0"

#endif
