/* Ephemerons and weak arrays. The getters return 0 if nothing is there. */

#ifndef CAML_WEAK_H
#define CAML_WEAK_H

#include "memory.h"

CAML_BEGIN_DECLARATIONS

value caml_ephe_create(value keys);
value caml_ephe_get_key(value ephemeron, value index);
value caml_ephe_get_key_copy(value ephemeron, value index);
value caml_ephe_check_key(value ephemeron, value index);
value caml_ephe_set_key(value ephemeron, value index, value key);
value caml_ephe_unset_key(value ephemeron, value index);
value caml_ephe_blit_key(value from, value start, value to, value at, value count);
value caml_ephe_get_data(value ephemeron);
value caml_ephe_get_data_copy(value ephemeron);
value caml_ephe_check_data(value ephemeron);
value caml_ephe_set_data(value ephemeron, value data);
value caml_ephe_unset_data(value ephemeron);
value caml_ephe_blit_data(value from, value to);

Caml_inline int caml__take_option(value option, value *contents) {
  if (Is_some(option)) *contents = Some_val(option);
  return Is_some(option);
}

#define caml_ephemeron_create(keys) caml_ephe_create(Val_long(keys))
#define caml_ephemeron_num_keys(e) (Wosize_val(e) - 2)
#define caml_ephemeron_key_is_set(e, i) Bool_val(caml_ephe_check_key(e, Val_long(i)))
#define caml_ephemeron_set_key(e, i, key) ((void)caml_ephe_set_key(e, Val_long(i), key))
#define caml_ephemeron_unset_key(e, i) ((void)caml_ephe_unset_key(e, Val_long(i)))
#define caml_ephemeron_get_key(e, i, key) caml__take_option(caml_ephe_get_key(e, Val_long(i)), key)
#define caml_ephemeron_get_key_copy(e, i, key) \
  caml__take_option(caml_ephe_get_key_copy(e, Val_long(i)), key)
#define caml_ephemeron_blit_key(from, start, to, at, count) \
  ((void)caml_ephe_blit_key(from, Val_long(start), to, Val_long(at), Val_long(count)))
#define caml_ephemeron_data_is_set(e) Bool_val(caml_ephe_check_data(e))
#define caml_ephemeron_set_data(e, data) ((void)caml_ephe_set_data(e, data))
#define caml_ephemeron_unset_data(e) ((void)caml_ephe_unset_data(e))
#define caml_ephemeron_get_data(e, data) caml__take_option(caml_ephe_get_data(e), data)
#define caml_ephemeron_get_data_copy(e, data) caml__take_option(caml_ephe_get_data_copy(e), data)
#define caml_ephemeron_blit_data(from, to) ((void)caml_ephe_blit_data(from, to))

#define caml_weak_array_create caml_ephemeron_create
#define caml_weak_array_length caml_ephemeron_num_keys
#define caml_weak_array_check caml_ephemeron_key_is_set
#define caml_weak_array_set caml_ephemeron_set_key
#define caml_weak_array_unset caml_ephemeron_unset_key
#define caml_weak_array_get caml_ephemeron_get_key
#define caml_weak_array_get_copy caml_ephemeron_get_key_copy
#define caml_weak_array_blit caml_ephemeron_blit_key

CAML_END_DECLARATIONS

#endif
