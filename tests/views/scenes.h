/* What the tests of the three views share. */
#pragma once

#include "jobs/pictures/picture-job.h"
#include "layout/views/navigation.h"
#include "layout/views/scene.h"
#include "support.h"

#define TOLERANCE 1e-6

static inline DgDiff *
random_diff (GRand *rand, guint32 n_functions)
{
  g_autofree char *before = dg_test_random_profile (rand, n_functions);
  g_autofree char *after = dg_test_random_profile (rand, n_functions);
  return dg_test_diff_texts (before, after, NULL);
}

static inline DgSize
random_size (GRand *rand)
{
  return (DgSize){ g_rand_int_range (rand, 60, 1600), g_rand_int_range (rand, 60, 900) };
}

static inline DgScene *
open_scene (const DgDiff *diff, DgViewOptions options, DgSize size)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (DgView) view = dg_view_job_run (diff, &options, size, NULL, NULL, &error);
  g_assert_no_error (error);
  return dg_scene_new (view,
                       (DgViewport){ size, dg_view_get_home_camera (view, size), DG_ROOT_NODE });
}

static inline double
get_area (DgRect rect)
{
  return rect.width * rect.height;
}

static inline void
assert_apart (DgRect a, DgRect b)
{
  g_assert_cmpfloat (get_area (dg_rect_intersect (a, b)), <, 1e-3);
}

static inline void
assert_inside (DgRect inner, DgRect outer)
{
  g_assert_cmpfloat_with_epsilon (get_area (dg_rect_intersect (inner, outer)), get_area (inner),
                                  1e-3);
}

/* No two shapes that hold no others overlap, and the middle of each finds it. */
static inline void
assert_leaves_are_apart_and_found (const DgScene *scene)
{
  for (DgId i = 0; i < scene->shapes->len; i++)
    {
      const DgShape *shape = dg_scene_get_shape (scene, i);
      if (shape->kind == DG_SHAPE_GROUP || fmin (shape->rect.width, shape->rect.height) < TOLERANCE)
        continue;
      g_assert_cmpuint (dg_scene_hit (scene, dg_rect_get_centre (shape->rect)), ==, i);
      for (DgId j = 0; j < i; j++)
        if (dg_scene_get_shape (scene, j)->kind != DG_SHAPE_GROUP)
          assert_apart (shape->rect, dg_scene_get_shape (scene, j)->rect);
    }
}

static inline const DgShape *
get_shape_of (const DgScene *scene, const char *name)
{
  const DgId index = dg_scene_find_row (scene, dg_test_find_row (scene->view->diff, name));
  g_assert_cmpuint (index, !=, DG_NO_ID);
  return dg_scene_get_shape (scene, index);
}
