-- Whose a user is, and when: by the people file or, for those whom it does not name, by Slurm's accounts.
-- Slurm's dates are only those of our readings. Of several at once, the lowest rank is charged.
belonging (user_id, group_id, first_day, last_day, from_slurm, rank) AS (
    SELECT user_id, group_id, first_day, last_day, false, row_number() OVER (ORDER BY is_primary DESC, line)
    FROM membership
    WHERE true {only_user}
    UNION ALL
    SELECT user_id, group_id, valid_from::date, valid_to::date - 1, true,
           row_number() OVER (ORDER BY is_default IS TRUE DESC, account)
    FROM slurm_association
    JOIN (SELECT id AS user_id, name AS login FROM label) AS people USING (login)
    JOIN (SELECT id AS group_id, name AS account FROM label) AS accounts USING (account)
    WHERE {by_account} AND account <> 'root' {only_user}
      AND NOT EXISTS (SELECT FROM membership WHERE membership.user_id = people.user_id)
)
