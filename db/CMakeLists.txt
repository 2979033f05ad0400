cb_layer(db SOURCES *.c logs/*.c USES cb_model PkgConfig::SQLITE PkgConfig::CJSON ${CSV_LIBRARY})
