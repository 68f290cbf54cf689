import { FlashMap } from '../../runtime/core/board/flash-map.ts';
import { CHECKSUM_SOURCE, FIRST_SUM } from './checksum.ts';

/** The global that takes requests. */
export const AGENT_GLOBAL = 'global.$';

/** Kaluma's `Flash` counts from the start of its key-value storage, but reads at any offset. */
const BASE = FlashMap.PackEnd;

/**
 * The agent: what the host types into a board to work on its files. It is `$(request, data, sum)`, where the first two
 * are base64. A request is JSON, `[operation, ...arguments]`, and is carried out only if the checksum holds. Operations
 * not named here are those of `fs`. The answer is `[base64, sum, raw]`: bytes that were read if `raw`, else JSON,
 * `[value]` or `[0, exception]`. A `source` is a path, or a number for an offset into flash.
 */
export const AGENT_SOURCE = `
${AGENT_GLOBAL}=(()=>{
  var fs=require('fs'),sum=${CHECKSUM_SOURCE},out,at,data,
  flash=()=>new(require('flash').Flash)(0,1),
  each=(source,from,size,use)=>{
    var file=source!==+source,d=file?fs.open(source):flash(),b=[];
    try{
      for(;size;size-=b.length,from+=b.length){
        if(b.length!=Math.min(size,4096))b=new Uint8Array(Math.min(size,4096));
        if(!file)d.read(0,b,source+from-${BASE});
        else if(fs.read(d,b,0,b.length,from)<b.length)throw'a file is cut short';
        use(b)
      }
    }finally{file&&fs.close(d)}
    return b
  },
  put=b=>{fs.write(out,b,0,b.length,at);at=-1},
  ops={
    read:(source,from,size)=>each(source,from,size,b=>0),
    sum:(source,size)=>{var h=${FIRST_SUM};each(source,0,size,b=>h=sum(b,h));return h},
    size:path=>fs.exists(path)?(path=fs.stat(path)).type>1?-1:path.size:null,
    begin:(path,from)=>{out=fs.open(path,(at=from)?'r+':'w')},
    write:()=>put(data),
    copy:(source,from,size)=>{each(source,from,size,put)},
    end:()=>fs.close(out),
    erase:offset=>flash().ioctl(6,(offset-${BASE})/4096),
    burn:offset=>flash().write(0,data,offset-${BASE})
  };
  return(request,text,check)=>{
    var r=atob(request);
    data=atob(text)||new Uint8Array(0);
    if(sum(data,sum(r,${FIRST_SUM}))!==check)throw'garbled';
    r=JSON.parse(new TextDecoder().decode(r));
    try{r=[(ops[r[0]]||fs[r[0]])(r[1],r[2],r[3])]}catch(e){r=[0,''+e]}
    var raw=+(r[0]instanceof Uint8Array);
    r=raw?r[0]:new TextEncoder().encode(JSON.stringify(r));
    return[btoa(r),sum(r,raw),raw]
  }
})()`.replace(/\n */g, '');
