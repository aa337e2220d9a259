"""Turn a comparison into a report, figures and tables. `writer.write_report` writes them all."""
