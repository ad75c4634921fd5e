/* String literals that join into a small profile: HEADER BODY ("f", 10) CALL ("g", 2, 30) ... */
#pragma once

#define HEADER "creator: callgrind-3\nevents: Ir\nob=app\nfl=a.c\n"
/* A function and its self cost. Its calls follow it. */
#define BODY(name, cost) "fn=" name "\n1 " #cost "\n"
#define CALL(name, count, cost) "cfn=" name "\ncalls=" #count " 1\n1 " #cost "\n"
