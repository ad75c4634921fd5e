/* A page of source, as dg_source_page_new() makes it, in Markdown. */
#pragma once

#include <glib.h>
#include <stdio.h>

void dg_markdown_source_write (const GArray *page, FILE *stream);
