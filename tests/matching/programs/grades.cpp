// Ranks pupils. With CHANGED, report() copies each pupil, a new lambda renumbers the others, and
// bonus() takes another type.
#include <algorithm>
#include <cstdio>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#define APART __attribute__ ((noinline))

namespace school
{
struct Pupil
{
  std::string name;
  std::vector<int> marks;
};

APART std::vector<Pupil>
enrol (int count)
{
  std::vector<Pupil> pupils;
  for (int i = 0; i < count; i++)
    pupils.push_back ({ "pupil with the number " + std::to_string (i * 7919 % count),
                        std::vector<int> (12, i % 15) });
  return pupils;
}

APART long
average (const Pupil &pupil)
{
  long sum = 0;
  for (int mark : pupil.marks)
    sum += mark;
  return sum / static_cast<long> (pupil.marks.size ());
}

#ifdef CHANGED
using Points = long;
using Listed = const Pupil;
#else
using Points = int;
using Listed = const Pupil &;
#endif

APART long
bonus (Points points)
{
  return points * points % 7;
}

APART long
report (const std::vector<Pupil> &pupils)
{
  long sum = 0;
  for (Listed pupil : pupils)
    sum += bonus (static_cast<Points> (average (pupil)));
  return sum;
}

APART long
count_if (const std::vector<Pupil> &pupils, const std::function<bool (const Pupil &)> &test)
{
  long count = 0;
  for (const Pupil &pupil : pupils)
    count += test (pupil);
  return count;
}

APART long
shuffle_seats (int count)
{
  std::vector<std::unique_ptr<long>> seats (40);
  for (int i = 0; i < count; i++)
    seats[static_cast<size_t> (i * 7 % 40)] = std::make_unique<long> (i);
  return *seats[0];
}
}

int
main ()
{
  using school::Pupil;
  std::vector<Pupil> pupils = school::enrol (2000);
  long sum = 0;
#ifdef CHANGED
  sum += school::count_if (pupils, [] (const Pupil &pupil) { return pupil.marks.empty (); });
#endif
  sum += school::count_if (pupils, [] (const Pupil &pupil) { return school::average (pupil) > 9; });
  sum += school::count_if (pupils, [] (const Pupil &pupil) {
    return std::count (pupil.name.begin (), pupil.name.end (), '7') > 1;
  });
  std::sort (pupils.begin (), pupils.end (),
             [] (const Pupil &a, const Pupil &b) { return a.name < b.name; });
  std::printf ("%ld\n", sum + school::report (pupils) + school::shuffle_seats (6000));
}
