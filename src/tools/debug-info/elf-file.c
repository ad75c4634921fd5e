#include "tools/debug-info/elf-file.h"

#include <elfutils/libdwelf.h>
#include <fcntl.h>
#include <gelf.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define DEBUG_FOLDER "/usr/lib/debug"

/* libelf keeps the version in a variable without a lock. */
__attribute__ ((constructor)) static void
choose_version (void)
{
  elf_version (EV_CURRENT);
}

static void
read_contents (DgElfFile *file)
{
  size_t names = 0;
  GElf_Shdr header;
  elf_getshdrstrndx (file->elf, &names);
  for (Elf_Scn *section = NULL; (section = elf_nextscn (file->elf, section)) != NULL;)
    if (gelf_getshdr (section, &header) != NULL && header.sh_type != SHT_NOBITS)
      {
        const char *name = elf_strptr (file->elf, names, header.sh_name);
        file->has_symbols |= header.sh_type == SHT_SYMTAB;
        file->has_dwarf |= name != NULL && g_str_has_suffix (name, "debug_info");
      }

  const void *id = NULL;
  const ssize_t length = dwelf_elf_gnu_build_id (file->elf, &id);
  GString *digits = g_string_new (NULL);
  for (ssize_t i = 0; i < length; i++)
    g_string_append_printf (digits, "%02x", ((const guint8 *) id)[i]);
  file->build_id = g_string_free (digits, length <= 0);
}

DgElfFile *
dg_elf_file_open (const char *path)
{
  g_autoptr (DgElfFile) file = g_new0 (DgElfFile, 1);
  struct stat status;
  file->path = g_strdup (path);
  /* A pipe would block the open. The file is not mapped, since a build may write over it. */
  file->fd = open (path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
  if (file->fd < 0 || fstat (file->fd, &status) != 0 || !S_ISREG (status.st_mode))
    return NULL;
  file->modified_usec = status.st_mtim.tv_sec * G_USEC_PER_SEC + status.st_mtim.tv_nsec / 1000;
  file->elf = elf_begin (file->fd, ELF_C_READ, NULL);
  if (file->elf == NULL || elf_kind (file->elf) != ELF_K_ELF)
    return NULL;
  read_contents (file);
  return g_steal_pointer (&file);
}

void
dg_elf_file_free (DgElfFile *file)
{
  elf_end (file->elf);
  if (file->fd >= 0)
    close (file->fd);
  g_free (file->path);
  g_free (file->build_id);
  g_free (file);
}

/* libdwfl searches the same places, but goes on to the network. */
DgElfFile *
dg_elf_file_find_debug_file (const DgElfFile *file)
{
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *folder = g_path_get_dirname (file->path);
  GElf_Word checksum;
  const char *link = dwelf_elf_gnu_debuglink (file->elf, &checksum);
  if (file->build_id != NULL)
    g_ptr_array_add (paths, g_strdup_printf (DEBUG_FOLDER "/.build-id/%.2s/%s.debug",
                                             file->build_id, file->build_id + 2));
  if (link != NULL)
    {
      g_ptr_array_add (paths, g_build_filename (folder, link, NULL));
      g_ptr_array_add (paths, g_build_filename (folder, ".debug", link, NULL));
      g_ptr_array_add (paths, g_build_filename (DEBUG_FOLDER, folder, link, NULL));
    }
  for (guint i = 0; i < paths->len; i++)
    {
      g_autoptr (DgElfFile) found = dg_elf_file_open (paths->pdata[i]);
      if (found != NULL && found->has_symbols && g_strcmp0 (found->build_id, file->build_id) == 0)
        return g_steal_pointer (&found);
    }
  return NULL;
}

/* Of aliases, the last is the one to show: global, and short. */
static int
compare_functions (gconstpointer first, gconstpointer second)
{
  const DgElfFunction *a = first;
  const DgElfFunction *b = second;
  if (a->address != b->address)
    return a->address < b->address ? -1 : 1;
  if (a->is_global != b->is_global)
    return a->is_global - b->is_global;
  const gsize lengths[] = { strlen (a->name), strlen (b->name) };
  return lengths[0] != lengths[1] ? (lengths[0] > lengths[1] ? -1 : 1) : strcmp (b->name, a->name);
}

GArray *
dg_elf_file_list_functions (const DgElfFile *file)
{
  GArray *functions = g_array_new (FALSE, FALSE, sizeof (DgElfFunction));
  GElf_Shdr header;
  GElf_Sym symbol;
  for (Elf_Scn *section = NULL; (section = elf_nextscn (file->elf, section)) != NULL;)
    {
      if (gelf_getshdr (section, &header) == NULL || header.sh_type != SHT_SYMTAB)
        continue;
      Elf_Data *data = elf_getdata (section, NULL);
      for (int i = 0; data != NULL && gelf_getsym (data, i, &symbol) != NULL; i++)
        {
          const DgElfFunction function = { symbol.st_value, MAX (symbol.st_size, 1),
                                           elf_strptr (file->elf, header.sh_link, symbol.st_name),
                                           GELF_ST_BIND (symbol.st_info) != STB_LOCAL };
          const int type = GELF_ST_TYPE (symbol.st_info);
          if ((type == STT_FUNC || type == STT_GNU_IFUNC) && symbol.st_shndx != SHN_UNDEF &&
              function.name != NULL)
            g_array_append_val (functions, function);
        }
    }
  g_array_sort (functions, compare_functions);
  return functions;
}

const DgElfFunction *
dg_elf_functions_find (const GArray *functions, guint64 address)
{
  guint low = 0;
  for (guint high = functions->len; low < high;)
    {
      const guint middle = low + (high - low) / 2;
      if (g_array_index (functions, DgElfFunction, middle).address <= address)
        low = middle + 1;
      else
        high = middle;
    }
  const DgElfFunction *last = low > 0 ? &g_array_index (functions, DgElfFunction, low - 1) : NULL;
  return last != NULL && address - last->address < last->size ? last : NULL;
}
