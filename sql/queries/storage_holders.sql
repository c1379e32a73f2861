SELECT DISTINCT filesystem_id, kind, holder_id, filesystem.name, holder.name
FROM storage_owner JOIN label AS filesystem ON filesystem.id = filesystem_id JOIN label AS holder ON holder.id = holder_id
