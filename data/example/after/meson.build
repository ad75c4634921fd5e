built_data += import('fs').copyfile('wordcount.c')
