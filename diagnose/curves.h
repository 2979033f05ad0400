/* Points as curves of time against size, with the repeats of each size taken together. */
#pragma once

#include "db/store/record.h"

typedef struct {
    const cb_point *point; /* the first of its repeats */
    int repeats;           /* with a time; 0 if all failed */
    double median_us, least_us, most_us;
    double noise; /* the standard deviation of one repeat, as a share of the time; 0 without repeats */
    bool broken;  /* a repeat failed, timed out or gave a wrong result */
    bool wrong;   /* the last of those */
} cb_cell;

/* An array of cb_cell, which borrow the points: by shape, then by setting, then by size. */
GArray *cb_cells_of(const cb_point *points, size_t count);

/* Orders, as strcmp does. A shape is the collective, type, reduction, ranks, nodes and placement. A setting is all else
 * that was imposed: the forced choice, registration, offset and so on. */
int cb_shape_order(const cb_point *a, const cb_point *b);
int cb_setting_order(const cb_point *a, const cb_point *b);

/* By shape, setting and size, so that the two placements of a size are equal. */
int cb_order_but_placement(const cb_point *a, const cb_point *b);

/* A stretch of an array of cells. */
typedef struct {
    cb_cell *cells;
    size_t count;
} cb_curve;

/* Takes from the front of `rest` the cells that `order` finds equal. */
cb_curve cb_curve_take(cb_curve *rest, int (*order)(const cb_point *a, const cb_point *b));

/* If no size of the shape was measured under two settings, its cells are one curve, whatever the settings: then this
 * returns true, and a copy that is sorted by size, for the caller to free. */
bool cb_curve_flatten(cb_curve shape, cb_curve *flat);

/* Sizes are small below 64K, and large from 16M. */
enum { CB_SIZE_CLASSES = 3 };
size_t cb_size_class_of(uint64_t bytes);
const char *cb_size_class_name(size_t size_class);

/* "ring/ll x32", "runtime's choice", with what else was imposed. Interned. */
const char *cb_setting_text(const cb_point *point);
