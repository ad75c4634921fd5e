#pragma once

unsigned frame_crc (const unsigned char *bytes, unsigned length);
