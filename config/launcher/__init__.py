"""The parts of `animayhem serve`."""
