#include "cli/tuning.hpp"

#include "retrotex/system.hpp"

#ifdef __GLIBC__
#include <malloc.h>
#include <pthread.h>
#include <sys/resource.h>
#endif

namespace retrotex::cli {

void tune_memory() {
  os::use_huge_pages();
#ifdef __GLIBC__
  // By default the buffers of each file go back to the system, and the next file faults every page in again.
  ::mallopt(M_MMAP_THRESHOLD, 8 << 20);
  ::mallopt(M_TRIM_THRESHOLD, 16 << 20);
  // Each further arena reserves 64 MiB of addresses for good, which under `ulimit -v` leaves none for pictures.
  if (rlimit cap{}; ::getrlimit(RLIMIT_AS, &cap) == 0 && cap.rlim_cur != RLIM_INFINITY) ::mallopt(M_ARENA_MAX, 1);
  // A thread needs little stack. At the usual 8 MiB, 32 threads fill an address space of 256 MiB.
  pthread_attr_t threads;
  ::pthread_attr_init(&threads);
  ::pthread_attr_setstacksize(&threads, 512 << 10);
  ::pthread_setattr_default_np(&threads);
#endif
}

}  // namespace retrotex::cli
