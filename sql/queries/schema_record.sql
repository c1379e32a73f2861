INSERT INTO migration (version) VALUES ({version})
