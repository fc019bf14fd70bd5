include Unix
