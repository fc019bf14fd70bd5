/* Marshalling, and the serialisation of custom blocks. Numbers are stored big-endian. */

#ifndef CAML_INTEXT_H
#define CAML_INTEXT_H

#include "mlvalues.h"

CAML_BEGIN_DECLARATIONS

void caml_output_value_to_malloc(value v, value flags, char **buffer, intnat *length);
intnat caml_output_value_to_block(value v, value flags, char *buffer, intnat length);
value caml_input_value_from_block(const char *buffer, intnat length);
value caml_input_value_from_malloc(char *buffer, intnat offset);
value caml_input_val_from_bytes(value bytes, intnat offset);

void caml_serialize_numbers(const void *numbers, intnat count, intnat size);
void caml_deserialize_numbers(void *numbers, intnat count, intnat size);
CAMLnoret void caml_deserialize_error(const char *message);

#define CAML__BLOCKS(name, size) \
  Caml_inline void caml_serialize_block_##name(const void *numbers, intnat count) { \
    caml_serialize_numbers(numbers, count, size); \
  } \
  Caml_inline void caml_deserialize_block_##name(void *numbers, intnat count) { \
    caml_deserialize_numbers(numbers, count, size); \
  }

#define CAML__WRITER(name, argument, stored) \
  Caml_inline void caml_serialize_##name(argument number) { \
    stored narrowed = (stored)number; \
    caml_serialize_numbers(&narrowed, 1, sizeof narrowed); \
  }

#define CAML__READER(name, result, stored) \
  Caml_inline result caml_deserialize_##name(void) { \
    stored number; \
    caml_deserialize_numbers(&number, 1, sizeof number); \
    return number; \
  }

CAML__BLOCKS(1, 1)
CAML__BLOCKS(2, 2)
CAML__BLOCKS(4, 4)
CAML__BLOCKS(8, 8)

CAML__WRITER(int_1, int, int8_t)
CAML__WRITER(int_2, int, int16_t)
CAML__WRITER(int_4, int32_t, int32_t)
CAML__WRITER(int_8, int64_t, int64_t)
CAML__WRITER(float_4, float, float)
CAML__WRITER(float_8, double, double)

CAML__READER(uint_1, int, uint8_t)
CAML__READER(sint_1, int, int8_t)
CAML__READER(uint_2, int, uint16_t)
CAML__READER(sint_2, int, int16_t)
CAML__READER(uint_4, uint32_t, uint32_t)
CAML__READER(sint_4, int32_t, int32_t)
CAML__READER(uint_8, uint64_t, uint64_t)
CAML__READER(sint_8, int64_t, int64_t)
CAML__READER(float_4, float, float)
CAML__READER(float_8, double, double)

#define caml_serialize_block_float_8 caml_serialize_block_8
#define caml_deserialize_block_float_8 caml_deserialize_block_8

CAML_END_DECLARATIONS

#endif
