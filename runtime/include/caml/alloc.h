/* Allocation in the heap. Each of these may collect. */

#ifndef CAML_ALLOC_H
#define CAML_ALLOC_H

#include "mlvalues.h"

CAML_BEGIN_DECLARATIONS

value caml_alloc(mlsize_t words, tag_t tag);
/* At most Max_young_wosize fields, all to be assigned directly before the next allocation. */
value caml_alloc_small(mlsize_t words, tag_t tag);
value caml_alloc_fields(tag_t tag, mlsize_t count, const value *fields);
value caml_alloc_string(mlsize_t length);
value caml_alloc_initialized_string(mlsize_t length, const char *bytes);
value caml_copy_string(const char *text);
value caml_copy_double(double number);
value caml_copy_int32(int32_t integer);
value caml_copy_int64(int64_t integer);
value caml_copy_nativeint(intnat integer);
value caml_alloc_array(value (*convert)(const char *), const char *const *items);

typedef void (*final_fun)(value);
value caml_alloc_final(mlsize_t words, final_fun finalise, mlsize_t used, mlsize_t most);

Caml_inline value caml_alloc_tuple(mlsize_t words) { return caml_alloc(words, 0); }
Caml_inline value caml_alloc_some(value v) { return caml_alloc_fields(Tag_some, 1, &v); }
Caml_inline value caml_alloc_boxed(value v) { return caml_alloc_fields(0, 1, &v); }

Caml_inline value caml_alloc_float_array(mlsize_t length) {
  return caml_alloc(length, length == 0 ? 0 : Double_array_tag);
}

Caml_inline value caml_copy_string_array(const char *const *texts) {
  return caml_alloc_array(caml_copy_string, texts);
}

#define CAML__ALLOC(count, tag, ...) \
  __extension__({ \
    value caml__fields[count] = {__VA_ARGS__}; \
    caml_alloc_fields(tag, count, caml__fields); \
  })
#define caml_alloc_1(tag, ...) CAML__ALLOC(1, tag, __VA_ARGS__)
#define caml_alloc_2(tag, ...) CAML__ALLOC(2, tag, __VA_ARGS__)
#define caml_alloc_3(tag, ...) CAML__ALLOC(3, tag, __VA_ARGS__)
#define caml_alloc_4(tag, ...) CAML__ALLOC(4, tag, __VA_ARGS__)
#define caml_alloc_5(tag, ...) CAML__ALLOC(5, tag, __VA_ARGS__)
#define caml_alloc_6(tag, ...) CAML__ALLOC(6, tag, __VA_ARGS__)
#define caml_alloc_7(tag, ...) CAML__ALLOC(7, tag, __VA_ARGS__)
#define caml_alloc_8(tag, ...) CAML__ALLOC(8, tag, __VA_ARGS__)
#define caml_alloc_9(tag, ...) CAML__ALLOC(9, tag, __VA_ARGS__)

/* The arguments may point into the heap, so the text is first printed outside it. */
Caml_inline __attribute__((format(printf, 1, 2)))
value caml_alloc_sprintf(const char *format, ...) {
  va_list arguments;
  size_t length;
  char *text;
  value string;
  va_start(arguments, format);
  length = (size_t)vsnprintf(NULL, 0, format, arguments);
  va_end(arguments);
  text = (char *)malloc(length + 1);
  if (text == NULL) caml_fatal_error("out of memory");
  va_start(arguments, format);
  vsnprintf(text, length + 1, format, arguments);
  va_end(arguments);
  string = caml_alloc_initialized_string(length, text);
  free(text);
  return string;
}

/* The union of the bits that a list of constant constructors selects. */
Caml_inline int caml_convert_flag_list(value list, const int *bits) {
  int all = 0;
  for (; list != Val_emptylist; list = Field(list, 1)) all |= bits[Int_val(Field(list, 0))];
  return all;
}

CAML_END_DECLARATIONS

#endif
