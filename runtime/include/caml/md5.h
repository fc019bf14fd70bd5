/* MD5 digests, of 16 bytes. */

#ifndef CAML_MD5_H
#define CAML_MD5_H

#include "mlvalues.h"

CAML_BEGIN_DECLARATIONS

struct MD5Context {
  uint32_t opaque[22];
};

void caml_MD5Init(struct MD5Context *context);
void caml_MD5Update(struct MD5Context *context, unsigned char *bytes, uintnat length);
void caml_MD5Final(unsigned char *digest, struct MD5Context *context);

Caml_inline void caml_md5_block(unsigned char digest[16], void *bytes, uintnat length) {
  struct MD5Context context;
  caml_MD5Init(&context);
  caml_MD5Update(&context, (unsigned char *)bytes, length);
  caml_MD5Final(digest, &context);
}

CAML_END_DECLARATIONS

#endif
