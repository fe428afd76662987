<?xml version="1.0" encoding="UTF-8"?>
<tileset name="a" tilewidth="4" tileheight="4" margin="1" spacing="1" columns="12">
 <tileoffset x="0" y="0"/>
 <grid orientation="orthogonal" width="4" height="4"/>
 <transformations hflip="1" vflip="0" rotate="1" preferuntransformed="1"/>
 <image source="a.png" trans="ff00ff" width="64" height="64"/>
 <terraintypes><terrain name="old"/><terrain name="older"/></terraintypes>
 <tile id="0" type="c" probability="0.5" terrain="0,0,1,">
  <properties><property name="mask" type="int" value="28"/><property name="p">text</property></properties>
  <objectgroup>
   <object x="1" y="1" width="2" height="2" rotation="30"><ellipse/></object>
   <object x="0" y="0"><polygon points="0,0 4,1 1,4"/></object>
  </objectgroup>
  <animation><frame tileid="0" duration="100"/><frame tileid="20" duration="50"/></animation>
 </tile>
 <wangsets>
  <wangset name="corners">
   <wangcornercolor name="c"/>
   <wangtile tileid="4" wangid="0x10" hflip="true"/>
   <wangtile tileid="5" wangid="0x1010"/>
   <wangtile tileid="6" wangid="0x101010"/>
  </wangset>
 </wangsets>
</tileset>
