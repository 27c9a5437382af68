add_layer(tuning . USES tomlplusplus::tomlplusplus)
