// Functions whose names Callgrind spells with more than people type. Each churns twice.
#include <string>

#define KEPT __attribute__ ((noipa))

KEPT static void churn () { for (volatile int i = 0; i < 1000; i = i + 1); }
template <class A, class F> KEPT void call (A, F f) { f (); }

struct Cart { KEPT int total (int) const { churn (); churn (); return 1; } };
template <class T> struct Stack { KEPT void push (T) { churn (); churn (); } };
namespace { KEPT void hidden () { churn (); churn (); } }
KEPT std::string tagged () { churn (); churn (); return {}; }
template <class T> KEPT T sum (T t) { churn (); churn (); return t; }
KEPT void forklift () { churn (); call (1, [] () KEPT { churn (); }); }
template <class T> KEPT T both (T t) { churn (); call (1, [] () KEPT { churn (); }); return t; }

int
main ()
{
  Cart ().total (1);
  Stack<int> ().push (1);
  hidden ();
  tagged ();
  sum (1);
  forklift ();
  both (1);
}
