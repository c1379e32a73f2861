WITH members AS (DELETE FROM membership), parents AS (DELETE FROM subgroup), people AS (DELETE FROM person)
DELETE FROM group_detail
