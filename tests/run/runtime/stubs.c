/* The C half of stubs.ml. */

/* For md5.h. */
#define CAML_INTERNALS

#include <unistd.h>

#include <caml/alloc.h>
#include <caml/bigarray.h>
#include <caml/callback.h>
#include <caml/custom.h>
#include <caml/fail.h>
#include <caml/hash.h>
#include <caml/intext.h>
#include <caml/md5.h>
#include <caml/memory.h>
#include <caml/mlvalues.h>
#include <caml/threads.h>

value numbered(value prefix, value count) {
  CAMLparam2(prefix, count);
  CAMLlocal3(list, text, cell);
  for (long n = Long_val(count); n > 0; n--) {
    text = caml_alloc_sprintf("%s%ld", String_val(prefix), n);
    cell = caml_alloc_small(2, Tag_cons);
    Field(cell, 0) = text;
    Field(cell, 1) = list;
    list = cell;
  }
  CAMLreturn(list);
}

value map_array(value function, value array) {
  CAMLparam2(function, array);
  CAMLlocal1(results);
  results = caml_alloc(Wosize_val(array), 0);
  for (mlsize_t i = 0; i < Wosize_val(array); i++)
    Store_field(results, i, caml_callback2(function, Val_long(i), Field(array, i)));
  CAMLreturn(results);
}

value raised_by(value function) {
  value result = caml_callback_exn(function, Val_unit);
  return Is_exception_result(result) ? caml_alloc_some(Extract_exception(result)) : Val_none;
}

value fail_with(value which) {
  CAMLparam1(which);
  if (which == caml_hash_variant("Failure")) caml_failwith("from C");
  caml_raise_with_string(*caml_named_value("trouble"), "named");
  CAMLnoreturn;
}

static value kept = Val_unit;

value exchange(value next) {
  static int is_registered;
  value previous = kept;
  if (!is_registered++) caml_register_generational_global_root(&kept);
  caml_modify_generational_global_root(&kept, next);
  return previous;
}

value seven_native(value a, value b, value c, value d, value e, value f, value g) {
  return caml_copy_int64(Long_val(a) + Long_val(b) + Long_val(c) + Long_val(d) + Long_val(e)
                         + caml_string_length(f) + Int32_val(g));
}

value seven_bytecode(value *all, int count) {
  (void)count;
  return seven_native(all[0], all[1], all[2], all[3], all[4], all[5], all[6]);
}

value after_a_pause(value v) {
  CAMLparam1(v);
  caml_release_runtime_system();
  usleep(5000);
  caml_acquire_runtime_system();
  CAMLreturn(v);
}

#define Token_val(v) (*(int32_t *)Data_custom_val(v))

static long finalised;

static void token_finalize(value token) { finalised += Token_val(token); }
static int token_compare(value a, value b) { return Token_val(b) - Token_val(a); }
static intnat token_hash(value token) { return caml_hash_mix_uint32(7, Token_val(token)); }

static void token_serialize(value token, uintnat *narrow, uintnat *wide) {
  caml_serialize_int_2(Token_val(token));
  *narrow = *wide = 4;
}

static uintnat token_deserialize(void *data) {
  *(int32_t *)data = caml_deserialize_sint_2();
  return 4;
}

static struct custom_operations token_operations = {
  "token", token_finalize, token_compare, token_hash, token_serialize, token_deserialize,
  custom_compare_ext_default, custom_fixed_length_default};

value make_token(value number) {
  value token = caml_alloc_custom(&token_operations, 4, 0, 1);
  Token_val(token) = Int_val(number);
  return token;
}

value register_tokens(value unit) {
  caml_register_custom_operations(&token_operations);
  return unit;
}

value finalised_total(value unit) { (void)unit; return Val_long(finalised); }

value squares(value count) {
  value array = caml_ba_alloc_dims(CAML_BA_FLOAT64 | CAML_BA_C_LAYOUT, 1, NULL, Long_val(count));
  double *data = Caml_ba_data_val(array);
  for (intnat i = 0; i < Caml_ba_array_val(array)->dim[0]; i++) data[i] = i * i;
  return array;
}

value digest_in_pieces(value text, value step) {
  struct MD5Context context;
  unsigned char digest[16];
  intnat length = caml_string_length(text), piece = Long_val(step);
  caml_MD5Init(&context);
  for (intnat at = 0; at < length; at += piece)
    caml_MD5Update(&context, &Byte_u(text, at), length - at < piece ? length - at : piece);
  caml_MD5Final(digest, &context);
  return caml_alloc_initialized_string(16, (const char *)digest);
}

value arity(value closure) {
  value info = Closinfo_val(closure);
  return Val_long(Start_env_closinfo(info) <= Wosize_val(closure) ? Arity_closinfo(info) : -1);
}
