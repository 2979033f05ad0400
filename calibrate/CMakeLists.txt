cb_layer(calibrate SOURCES *.c */*.c USES cb_sim cb_hw cb_db PkgConfig::GSL)
