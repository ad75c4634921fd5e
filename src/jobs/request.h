#pragma once

#include "formats/request.h"
