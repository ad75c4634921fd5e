#include "model/plain-text.h"

gboolean
dg_char_changes_layout (gunichar c)
{
  return c < 0x20 || (c >= 0x7f && c < 0xa0) || c == 0x61c || c == 0x200e || c == 0x200f ||
         (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069) || c == 0xfffe || c == 0xffff;
}

gboolean
dg_text_is_printable_ascii (const char *text)
{
  while (*text >= ' ' && *text < 0x7f)
    text++;
  return *text == '\0';
}

char *
dg_plain_text (const char *text, gsize max_chars)
{
  if (max_chars == 0 && dg_text_is_printable_ascii (text))
    return g_strdup (text);
  GString *plain = g_string_new (NULL);
  gsize n_chars = 0;
  while (*text != '\0')
    {
      if (max_chars > 0 && n_chars >= max_chars)
        {
          g_string_append (plain, "…");
          break;
        }
      if (*text >= ' ' && *text < 0x7f)
        {
          g_string_append_c (plain, *text++);
          n_chars++;
          continue;
        }
      const gsize length_so_far = plain->len;
      const gunichar c = g_utf8_get_char_validated (text, -1);
      const gboolean is_valid = c < 0x110000;
      if (is_valid && !dg_char_changes_layout (c))
        {
          g_string_append_unichar (plain, c);
          n_chars++;
        }
      else
        {
          if (is_valid && c > 0xff)
            g_string_append_printf (plain, "\\u%04x", c);
          else
            g_string_append_printf (plain, "\\x%02x", is_valid ? c : (guchar) *text);
          n_chars += plain->len - length_so_far;
        }
      text = is_valid ? g_utf8_next_char (text) : text + 1;
    }
  return g_string_free (plain, FALSE);
}
