import logging

from config import logs


def test_a_log_turns_over_at_a_megabyte_and_three_older_ones_are_kept(settings, data_folder, monkeypatch):
    monkeypatch.setattr(logging.getLogger(), "handlers", [])
    monkeypatch.setattr(logging, "raiseExceptions", True)
    logs.keep_log("site")
    [file] = logging.getLogger().handlers
    for _ in range(5):
        logging.getLogger("config").info("x" * 2**19)
    file.close()
    kept = sorted((data_folder / "logs").iterdir())
    assert [path.name for path in kept] == ["site.log", "site.log.1", "site.log.2", "site.log.3"]
    assert all(path.stat().st_size < 2**20 for path in kept)
