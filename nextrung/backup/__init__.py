"""Backups that either database can write and read.

A backup is a ZIP file. `manifest.json` names the format, the migrations and the tables, and each line of
`tables/NAME.jsonl` is a list of rows.
"""
