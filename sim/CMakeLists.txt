cb_layer(sim SOURCES *.c */*.c USES cb_model PkgConfig::JANSSON Threads::Threads)
