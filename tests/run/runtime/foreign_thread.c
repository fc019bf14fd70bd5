/* The C half of foreign_thread.ml. */

#include <pthread.h>
#include <unistd.h>

#include <caml/callback.h>
#include <caml/threads.h>

static void *call_back(void *unused) {
  /* By now the main thread should be waiting. */
  usleep(20000);
  caml_c_thread_register();
  caml_acquire_runtime_system();
  caml_callback(*caml_named_value("answer"), Val_unit);
  caml_release_runtime_system();
  caml_c_thread_unregister();
  return unused;
}

value start_thread(value unit) {
  pthread_t thread;
  pthread_create(&thread, NULL, call_back, NULL);
  pthread_detach(thread);
  return unit;
}
