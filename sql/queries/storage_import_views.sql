-- The rows of storage_day that the files of this import have a part in.
CREATE TEMPORARY TABLE touched (
    filesystem_id integer,
    measure       storage_measure,
    day           date,
    view          text,
    PRIMARY KEY (filesystem_id, measure, day, view)
) ON COMMIT DROP
