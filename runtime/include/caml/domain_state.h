/* Whether the calling thread holds the runtime. The domain's record is opaque. */

#ifndef CAML_DOMAIN_STATE_H
#define CAML_DOMAIN_STATE_H

#include "misc.h"

CAML_BEGIN_DECLARATIONS

typedef struct caml_domain_state caml_domain_state;

caml_domain_state *caml_domain_if_acquired(void);

#define Caml_state_opt caml_domain_if_acquired()
#define Caml_check_caml_state() \
  (Caml_state_opt != NULL ? (void)0 : caml_fatal_error("no domain lock held"))

CAML_END_DECLARATIONS

#endif
