/* OCaml values: tagged integers, and pointers to blocks that a header precedes. */

#ifndef CAML_MLVALUES_H
#define CAML_MLVALUES_H

#include "domain_state.h"

CAML_BEGIN_DECLARATIONS

typedef intnat value;
typedef uintnat header_t;
typedef uintnat mlsize_t;
typedef unsigned int tag_t;
typedef uintnat color_t;
typedef int32_t opcode_t;
typedef opcode_t *code_t;
typedef atomic_intnat atomic_value;

/* Integers */

#define Is_long(v) (((v) & 1) != 0)
#define Is_block(v) (((v) & 1) == 0)
#define Val_long(n) ((intnat)(((uintnat)(n) << 1)) + 1)
#define Long_val(v) ((v) >> 1)
#define Val_int(n) Val_long(n)
#define Int_val(v) ((int)Long_val(v))
#define Unsigned_long_val(v) ((uintnat)(v) >> 1)
#define Unsigned_int_val(v) ((int)Unsigned_long_val(v))
#define Max_long (((intnat)1 << 62) - 1)
#define Min_long (-((intnat)1 << 62))

#define Val_unit Val_int(0)
#define Val_false Val_int(0)
#define Val_true Val_int(1)
#define Val_bool(test) Val_int((test) != 0)
#define Bool_val(v) Int_val(v)
#define Val_not(v) (Val_false + Val_true - (v))
#define Val_emptylist Val_int(0)
#define Tag_cons 0
#define Val_none Val_int(0)
#define Tag_some 0
#define Some_val(v) Field(v, 0)
#define Is_none(v) ((v) == Val_none)
#define Is_some(v) Is_block(v)

/* An aligned pointer, disguised as an integer. */
#define Val_ptr(pointer) ((value)(pointer) + 1)
#define Ptr_val(v) ((void *)((v) - 1))

/* Blocks. Sizes are in words (Wo) or bytes (Bo), or include the header (Wh, Bh). */

#define Hp_val(v) ((header_t *)(v) - 1)
#define Val_hp(hp) ((value)((header_t *)(hp) + 1))
#define Hd_val(v) (*Hp_val(v))
#define Op_val(v) ((value *)(v))
#define Val_op(op) ((value)(op))
#define Bp_val(v) ((char *)(v))
#define Val_bp(bp) ((value)(bp))
#define Tag_hd(header) ((tag_t)((header) & 0xFF))
#define Wosize_hd(header) ((mlsize_t)((header) >> 10))
#define Tag_val(v) (*(unsigned char *)Hp_val(v))
#define Wosize_val(v) Wosize_hd(Hd_val(v))
#define Bsize_wsize(words) ((words) * sizeof(value))
#define Wsize_bsize(bytes) ((bytes) / sizeof(value))
#define Whsize_wosize(words) ((words) + 1)
#define Wosize_whsize(words) ((words) - 1)
#define Whsize_hd(header) Whsize_wosize(Wosize_hd(header))
#define Bosize_hd(header) Bsize_wsize(Wosize_hd(header))
#define Bhsize_wosize(words) Bsize_wsize(Whsize_wosize(words))
#define Whsize_val(v) Whsize_wosize(Wosize_val(v))
#define Bosize_val(v) Bsize_wsize(Wosize_val(v))
#define Bhsize_hd(header) Bsize_wsize(Whsize_hd(header))
#define Hd_hp(hp) (*(header_t *)(hp))
#define Tag_hp(hp) Tag_hd(Hd_hp(hp))
#define Wosize_hp(hp) Wosize_hd(Hd_hp(hp))
#define Whsize_hp(hp) Whsize_hd(Hd_hp(hp))
#define Op_hp(hp) Op_val(Val_hp(hp))
#define Op_atomic_val(v) ((atomic_value *)(v))
#define Unsafe_store_tag_val(v, tag) (Tag_val(v) = (tag))
#define Num_tags 256
#define Max_wosize (((intnat)1 << 54) - 1)
#define Field(v, index) (((volatile value *)(v))[index])

#define Forcing_tag 244
#define Cont_tag 245
#define Lazy_tag 246
#define Closure_tag 247
#define Object_tag 248
#define Infix_tag 249
#define Forward_tag 250
#define No_scan_tag 251
#define Abstract_tag 251
#define String_tag 252
#define Double_tag 253
#define Double_array_tag 254
#define Custom_tag 255

extern header_t caml_empty_array[];
#define Atom(tag) ((value)&caml_empty_array[tag])
#define Forward_val(v) Field(v, 0)
#define Code_val(v) (*(code_t *)(v))
/* A closure's second field gives its arity, and the index of the first field that is a value. */
#define Closinfo_val(v) Field(v, 1)
#define Arity_closinfo(info) ((intnat)(info) >> 56)
#define Start_env_closinfo(info) (((uintnat)(info) << 8) >> 9)
/* mlc builds no block with Infix_tag. */
#define Infix_offset_hd(header) Bosize_hd(header)
#define Infix_offset_val(v) Bosize_val(v)
#define Class_val(v) Field(v, 0)
#define Oid_val(v) Long_val(Field(v, 1))
#define Data_abstract_val(v) ((void *)(v))

/* Strings */

#define String_val(v) ((const char *)(v))
#define Bytes_val(v) ((unsigned char *)(v))
#define Byte(v, index) (((char *)(v))[index])
#define Byte_u(v, index) (((unsigned char *)(v))[index])

mlsize_t caml_string_length(value string);
int caml_string_is_c_safe(value string);

/* Floats */

#define Double_wosize 1
#define Double_val(v) (*(double *)(v))
#define Store_double_val(v, number) (Double_val(v) = (number))
#define Double_flat_field(v, index) (((double *)(v))[index])
#define Store_double_flat_field(v, index, number) \
  do { \
    mlsize_t caml__index = (index); \
    double caml__number = (number); \
    Double_flat_field(v, caml__index) = caml__number; \
  } while (0)
#define Double_field(v, index) Double_flat_field(v, index)
#define Store_double_field(v, index, number) Store_double_flat_field(v, index, number)
#define Double_array_field(v, index) Double_flat_field(v, index)
#define Store_double_array_field(v, index, number) Store_double_flat_field(v, index, number)

Caml_inline mlsize_t caml_array_length(value array) { return Wosize_val(array); }
Caml_inline int caml_is_double_array(value array) { return Tag_val(array) == Double_array_tag; }

/* Custom blocks */

#define Data_custom_val(v) ((void *)(Op_val(v) + 1))
#define Int32_val(v) (*(int32_t *)Data_custom_val(v))
#define Int64_val(v) (*(int64_t *)Data_custom_val(v))
#define Nativeint_val(v) (*(intnat *)Data_custom_val(v))

/* A type of one field, which is boxed unless it is marked [@@unboxed] */

#define caml_field_unboxed(v) (v)
#define caml_field_boxed(v) Field(v, 0)
#define caml_field_unboxable caml_field_boxed
#define caml_alloc_unboxed(v) (v)
#define caml_alloc_unboxable caml_alloc_boxed

/* Variants and objects */

value caml_hash_variant(const char *name);
value caml_get_public_method(value object, value label);
value caml_set_oo_id(value object);

/* The outcome of a call that may raise */

#define Make_exception_result(exception) ((exception) | 2)
#define Is_exception_result(result) (((result) & 3) == 2)
#define Extract_exception(result) ((result) & ~3)

typedef struct caml_result_private {
  int is_exception;
  value data;
} caml_result;

Caml_inline caml_result caml_result_of_encoded(value encoded) {
  caml_result result;
  result.is_exception = Is_exception_result(encoded);
  result.data = result.is_exception ? Extract_exception(encoded) : encoded;
  return result;
}

#define Result_value(v) caml_result_of_encoded(v)
#define Result_exception(exception) caml_result_of_encoded(Make_exception_result(exception))
#define Result_unit Result_value(Val_unit)

Caml_inline int caml_result_is_exception(caml_result result) { return result.is_exception; }

CAML_END_DECLARATIONS

#endif
