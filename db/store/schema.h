/* The layout of the database. */
#pragma once

#define CB_APPLICATION_ID 0x636f6c6c /* "coll" */
#define CB_SCHEMA_VERSION 2

/* These make a new database. Only users read the views. */
extern const char cb_schema[], cb_schema_views[];

/* Step i takes a database from version i + 1 to i + 2. A released step never changes; a new layout is one more step. */
extern const char *const cb_schema_upgrades[CB_SCHEMA_VERSION - 1];
