<?xml version="1.0"?>
<repquota>
<Report type='user' dev='/dev/loop1'>
 <BlockGraceTime>7days</BlockGraceTime>
 <InodeGraceTime>7days</InodeGraceTime>
 <Quota user='root'>
  <QuotaStatus block='ok' inode='ok' />
  <blockLimits used='13' soft='0' hard='0' grace='' />
  <FileLimits used='2' soft='0' hard='0' grace='' />
 </Quota>
 <Quota user='daemon'>
  <QuotaStatus block='soft' inode='soft' />
  <blockLimits used='31' soft='20' hard='40' grace='6days' />
  <FileLimits used='4' soft='3' hard='2000000' grace='01:00' />
 </Quota>
 <Quota user='#4321'>
  <QuotaStatus block='soft' inode='ok' />
  <blockLimits used='4883' soft='2000' hard='20000000' grace='7days' />
  <FileLimits used='1' soft='0' hard='0' grace='' />
 </Quota>
</Report>
<Report type='group' dev='/dev/loop1'>
 <BlockGraceTime>7days</BlockGraceTime>
 <InodeGraceTime>7days</InodeGraceTime>
 <Quota user='root'>
  <QuotaStatus block='ok' inode='ok' />
  <blockLimits used='13' soft='0' hard='0' grace='' />
  <FileLimits used='2' soft='0' hard='0' grace='' />
 </Quota>
 <Quota user='daemon'>
  <QuotaStatus block='ok' inode='ok' />
  <blockLimits used='31' soft='0' hard='0' grace='' />
  <FileLimits used='4' soft='0' hard='0' grace='' />
 </Quota>
 <Quota user='#4321'>
  <QuotaStatus block='ok' inode='ok' />
  <blockLimits used='4883' soft='0' hard='0' grace='' />
  <FileLimits used='1' soft='0' hard='0' grace='' />
 </Quota>
</Report>
</repquota>
