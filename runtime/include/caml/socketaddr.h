/* Unix.sockaddr and Unix.inet_addr, to and from C. */

#ifndef CAML_SOCKETADDR_H
#define CAML_SOCKETADDR_H

#include <arpa/inet.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/un.h>

#include "alloc.h"

CAML_BEGIN_DECLARATIONS

union sock_addr_union {
  struct sockaddr s_gen;
  struct sockaddr_un s_unix;
  struct sockaddr_in s_inet;
  struct sockaddr_in6 s_inet6;
};

typedef socklen_t socklen_param_type;

void caml_unix_get_sockaddr(value address, union sock_addr_union *to, socklen_t *length);
/* Closes the descriptor, unless it is -1, before it raises. */
value caml_unix_alloc_sockaddr(union sock_addr_union *from, socklen_t length, int close_on_error);

#define caml_unix_alloc_inet_addr(host) caml_alloc_initialized_string(4, (const char *)(host))
#define caml_unix_alloc_inet6_addr(host) caml_alloc_initialized_string(16, (const char *)(host))
#define GET_INET_ADDR(v) (*(struct in_addr *)(v))
#define GET_INET6_ADDR(v) (*(struct in6_addr *)(v))

/* The names before OCaml 5. */
#define get_sockaddr caml_unix_get_sockaddr
#define alloc_sockaddr caml_unix_alloc_sockaddr
#define alloc_inet_addr caml_unix_alloc_inet_addr
#define alloc_inet6_addr caml_unix_alloc_inet6_addr

CAML_END_DECLARATIONS

#endif
