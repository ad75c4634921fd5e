/* Tells ThreadSanitizer of the order that GLib gives to threads. GLib is not instrumented, and its
 * locks are bare futexes, so everything that they guard would look like a race. These definitions
 * stand in front of GLib's own, for our code and for GIO. */
#include <dlfcn.h>
#include <gio/gio.h>

#ifdef __SANITIZE_THREAD__
#include <sanitizer/tsan_interface.h>

/* Declares "real", GLib's function of this name. */
#define FIND_REAL(name)                                                                            \
  static void *address;                                                                            \
  if (__atomic_load_n (&address, __ATOMIC_RELAXED) == NULL)                                        \
    __atomic_store_n (&address, dlsym (RTLD_NEXT, #name), __ATOMIC_RELAXED);                       \
  __typeof__ (name) *real =                                                                        \
      __extension__(__typeof__ (name) *) __atomic_load_n (&address, __ATOMIC_RELAXED)

const char *__tsan_default_suppressions (void);

/* What these libraries copy and free is ordered by means that cannot be seen from here. */
const char *
__tsan_default_suppressions (void)
{
  return "called_from_lib:libglib-2.0.so\ncalled_from_lib:libgobject-2.0.so\n"
         "called_from_lib:libgio-2.0.so\ncalled_from_lib:libpango-1.0.so\n"
         "called_from_lib:libpangoft2-1.0.so\ncalled_from_lib:libpangocairo-1.0.so\n"
         "called_from_lib:libfontconfig.so\ncalled_from_lib:libharfbuzz.so\n"
         "called_from_lib:libcairo.so\ncalled_from_lib:libfreetype.so\n"
         "called_from_lib:libpixman-1.so\n";
}

void
g_mutex_lock (GMutex *mutex)
{
  FIND_REAL (g_mutex_lock);
  real (mutex);
  __tsan_acquire (mutex);
}

void
g_mutex_unlock (GMutex *mutex)
{
  FIND_REAL (g_mutex_unlock);
  __tsan_release (mutex);
  real (mutex);
}

void
g_cond_wait (GCond *cond, GMutex *mutex)
{
  FIND_REAL (g_cond_wait);
  __tsan_release (mutex);
  real (cond, mutex);
  __tsan_acquire (mutex);
}

gboolean (g_once_init_enter) (volatile void *location)
{
  FIND_REAL (g_once_init_enter);
  const gboolean is_first = real (location);
  __tsan_acquire ((void *) location);
  return is_first;
}

void (g_once_init_leave) (volatile void *location, gsize result)
{
  FIND_REAL (g_once_init_leave);
  __tsan_release ((void *) location);
  real (location, result);
}

static _Thread_local GDestroyNotify clear_box;

static void
acquire_and_clear (gpointer box)
{
  __tsan_acquire (box);
  clear_box (box);
}

void
g_atomic_rc_box_release_full (gpointer box, GDestroyNotify clear)
{
  FIND_REAL (g_atomic_rc_box_release_full);
  __tsan_release (box);
  clear_box = clear;
  real (box, clear != NULL ? acquire_and_clear : NULL);
}

static void
acquire_and_work (gpointer item, gpointer work)
{
  __tsan_acquire (item);
  (__extension__(GFunc) work) (item, NULL);
}

/* Neither our pool nor GTask's has user data. */
GThreadPool *
g_thread_pool_new (GFunc work, gpointer data, int n_threads, gboolean exclusive, GError **error)
{
  FIND_REAL (g_thread_pool_new);
  g_assert_null (data);
  return real (acquire_and_work, __extension__(gpointer) work, n_threads, exclusive, error);
}

gboolean
g_thread_pool_push (GThreadPool *pool, gpointer item, GError **error)
{
  FIND_REAL (g_thread_pool_push);
  __tsan_release (item);
  return real (pool, item, error);
}

void
g_task_return_pointer (GTask *task, gpointer result, GDestroyNotify free_result)
{
  FIND_REAL (g_task_return_pointer);
  __tsan_release (task);
  real (task, result, free_result);
}

gpointer
g_task_propagate_pointer (GTask *task, GError **error)
{
  FIND_REAL (g_task_propagate_pointer);
  __tsan_acquire (task);
  return real (task, error);
}

/* Whoever drops the last reference to a task frees its data and its result. */
void (g_object_unref) (gpointer object)
{
  FIND_REAL (g_object_unref);
  if (G_IS_TASK (object))
    {
      __tsan_release (object);
      __tsan_acquire (object);
    }
  real (object);
}
#endif
