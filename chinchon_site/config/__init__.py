"""What the settings are made from: the environment, the data folder, limits and logs."""
