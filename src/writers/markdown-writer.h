/* Writes text into GitHub-flavoured Markdown so that it stays text. */
#pragma once

#include <stdio.h>

void dg_markdown_text (FILE *stream, const char *text);
/* As code. */
void dg_markdown_name (FILE *stream, const char *name);
void dg_markdown_between (FILE *stream, const char *markup_before, const char *text,
                          const char *markup_after);
/* Writes nothing if @text is NULL. */
void dg_markdown_paragraph (FILE *stream, const char *prefix, const char *text);
