cb_layer(sim SOURCES *.c USES cb_model PkgConfig::JANSSON Threads::Threads)
