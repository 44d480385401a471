"""Events turned into what people read: tables, timelines, audits, recaps and the site."""
