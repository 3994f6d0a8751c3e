from tests.kiosk.storage.test_formats import kill_at_each_line


def test_a_kill_at_any_line_of_the_backup_or_the_migration_loses_nothing(tmp_path):
    writers = {"add", "add_and_keep", "write_whole", "_transaction", "migrate", "_add_later_tables"}
    assert kill_at_each_line(tmp_path, writers) > 50
